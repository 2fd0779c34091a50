#include "pointfiles/reading.hpp"

namespace mblab {

TEST_CASE("numbers are read exactly") {
  check_read("0.1 -.5\n+3. 1e3\n25E-2 -6/16\n007 \u22122", "1/10 -1/2; 3 1000; 1/4 -3/8; 7 -2");
  check_read("9007199254740993 -18446744073709551617", "9007199254740993 -18446744073709551617");
  const std::string zeros(400, '0');
  check_read("1e400 1e-400", "1" + zeros + " 1/1" + zeros);
}

TEST_CASE("what is not a number is refused with its line") {
  for (const char* bad : {"nan", "-inf", "1e", "1.2.3", "0x10", "1/", "1.5/2", "--1", "."}) {
    check_refused(std::string("1 2\n3 ") + bad, std::string("line 2: y is \"") + bad);
  }
  check_refused("1 2\n3 1/00", "divides by zero");
  check_refused("1 1e99999999999999999999999", "exponent is beyond the limit");
  check_refused("1 " + std::string(1'000'001, '7'), "limit of 1000000 digits");
}

TEST_CASE("plain lines have comments, colours and any line end") {
  check_read("\xEF\xBB\xBF# two\r\n\r\n 1  2 # first\r\n#5 6\r3\t4", "1 2; 3 4");
  check_read("1 2 Red\n3 4 RED\n5 6 \"sky blue\"\n7 8 #00ff00 # green",
             "1 2 Red; 3 4 Red; 5 6 sky blue; 7 8 #00ff00");
  check_read("#123456 654321\n1\t\t2\n100\t3", "1 2; 100 3");
  check_read("colour x y\n#000000 1 2\nred 3 4", "1 2 #000000; 3 4 red");
  check_warned("1 2 A\n3 4", "line 2: no colour");
  check_refused("1 2\n3\n5 6", "line 2");
  check_refused("1 2\n3 4 5\n6 7", "line 2: \"3 4 5\" has 3 values");
  check_refused("1 2 gr\xFCn", "not UTF-8");
  check_refused(std::string("1\0 \0002\0", 6), "save it as UTF-8");
  check_refused("# nothing\n", "no points");
}

TEST_CASE("a count must be right") {
  check_read("3\n1 2\n3 4\n1 2", "1 2; 3 4");
  check_refused("3\n1 2\n3 4", "line 1: the count is \"3\", but the file has 2 points");
  check_refused("1\n1 2\n3 4", "the count is \"1\"");
  check_refused("5", "the file has 0 points");
  check_refused("x,y\n1,\n3,4", "line 2: y is missing");
  check_refused(",1\n3,4", "line 1");
}

TEST_CASE("spreadsheets are read by their headers") {
  check_read("Survey 7,,,\n,,,\nColor,Y,id,X\n\"a, \"\"b\"\"\",2,1,\"1.5\"\n,,,\nc,4,2,3\n",
             "3/2 2 a, \"b\"; 3 4 c");
  check_read("sep=;\nnote;pos_y;X (mm)\n\"two\nlines\";2,5;-1\n;1;0,25", "-1 5/2; 1/4 1");
  check_read("Taken on 3 May 2020 at noon\nx (m)\ty (m)\tnote\n1\t2\tfar away\n3\t4", "1 2; 3 4");
  check_read("x,x error,y\n1,9,2", "1 2");
  check_read(",,1,2,\n,,3,4,", "1 2; 3 4");
  check_read("y x\n1,2\n3,4", "2 1; 4 3");
  check_read("# id y x\n7 1 2", "2 1");
  check_read("[draft]\nx,y\n1,2", "1 2", {}, "sheet.CSV");
  check_read("x,y,note\n1,2,\"open\n3,4,\"shut\"", "1 2; 3 4");
  CHECK(file_of("x,y,note\n1,2,\"a\nb\"\n3,4,c").sets[0].lines == std::vector<std::size_t>{2, 4});
  check_warned("x,y,z\n1,2,3", "z is left out");
  check_refused("x,y,X\n1,2,3", "columns 1 and 3 could both be x");
  check_refused("x,y\n1,2\n1,5,2,5", "line 3: \"1 5 2 5\" has 4 values");
  check_refused("id,x,y,weight\n1,2,3,4\n5,6,7", "line 3: \"5 6 7\" fills only 3 of the 4");
  check_refused("x,y\n1,2\n#N/A,3", "line 3: x is \"#N/A\"");
  check_refused("id,x,y\n1,2,3\nTotal,2,3", "line 3: \"Total 2 3\" sums up");
}

TEST_CASE("a mistyped first point does not pass for a title") {
  for (const char* first : {"1O 2", "l 2", "1 two", "nan nan", "1;2", "1.5", "1 2x and so on"}) {
    check_refused(first + std::string("\n3 4\n5 6\n7 8"), "line 1");
  }
  check_refused("x,y\nnone,given\n3,4", "line 2: x is");
  check_refused("New York City,1O,2\nRome,3,4", "--skip-lines 1");
  check_read("New York City,1,2\nRome,3,4", "1 2; 3 4");
  check_read("Point set of mine\n1 2", "1 2");
  check_warned("Horton set with 64 points\n1 2", "line 1: \"Horton set with 64 points\"");
  check_warned("O O\n1 2", "line 1");
  ReadOptions options;
  options.skip_lines = 1;
  check_read("Figure 3\n1 2", "1 2", options);
  check_refused("Figure 3\n1 2\n3 z", "line 3", options);
}

TEST_CASE("three numbers are decided only on evidence") {
  check_read("0 10 20\n1 30 45\n2 7 99", "10 20; 30 45; 7 99");
  check_read("5 1 0\n30 2 1\n2 3 1\n17 4 0", "5 1 0; 30 2 1; 2 3 1; 17 4 0");
  check_read("0 10 A\n1 30 B\n2 7 A", "0 10 A; 1 30 B; 2 7 A");
  check_read("1 5 6 A\n2 7 8 B\n3 9 1 A", "5 6 A; 7 8 B; 9 1 A");
  check_read("p 5 6 A\nq 7 8 B", "5 6 A; 7 8 B");
  check_read("0 5 1\n1 6 0", "5 1; 6 0", {}, "small.instance");
  const std::string either = "0 5 1\n1 6 0\n2 9 0\n3 4 1";
  check_refused(either, "give --columns index,x,y or --columns x,y,colour");
  check_refused("0 5 1\n1 6 0\n3 9 0\n4 4 1", "--columns");
  check_refused("1.5 2.5 3.5\n4 5 6\n7 8 9", "--columns");
  check_refused("A 1 2\nA 3 4", "cannot tell which");
  check_refused("1 2 3 4", "cannot tell which");
  check_read(either, "5 1; 6 0; 9 0; 4 1", with_columns("index,x,y"));
  check_read(either, "0 5 1; 1 6 0; 2 9 0; 3 4 1", with_columns("X, y, color"));
  check_refused(either, "name them all with --columns", with_columns("x,y"));
  check_refused(either, "must name x and y", with_columns("id,x,skip"));
  check_refused(either, "names x twice", with_columns("x,x,y"));
  check_refused(either, "did you mean 'colour'", with_columns("x,y,colur"));
}

TEST_CASE("the decimal mark is decided only on evidence") {
  check_read("1,234;2,5", "617/500 5/2");
  check_read("1,5\t0,125", "3/2 1/8");
  check_read("1,5 2,5\n3 4,5", "3/2 5/2; 3 9/2");
  check_read("1.234,5;2.000", "2469/2 2000");
  check_read("\"1,234,567\",\"2,000\"", "1234567 2000");
  check_read("1.234 5", "617/500 5");
  check_read("1.250\t2.500", "5/4 5/2");
  for (const char* doubtful : {"1,234;5", "1.234;5", "1.234\t5", "1,234\t2.5", "1.234;2,5"}) {
    check_refused(doubtful, "--decimal point or --decimal comma");
  }
  check_refused("1,5;2\n3;4.5", "line 2: y is \"4.5\", but this file's decimal mark is a comma");
  ReadOptions options;
  options.decimal_mark = ',';
  check_read("1,234;1.234", "617/500 1234", options);
  options.decimal_mark = '.';
  check_read("1,234;1.234", "1234 617/500", options);
  check_refused("12,34;5", "decimal mark is a point", options);
}

TEST_CASE("a repeated point is merged, and both lines are named") {
  const PointFile file = file_of("0 0.5\n1 1\n\n-0 1/2\n2 2");
  CHECK(summary_of(file.sets[0]) == "0 1/2; 1 1; 2 2");
  CHECK(file.sets[0].places == std::vector<Index>{0, 1, 3});
  CHECK(file.sets[0].lines == std::vector<std::size_t>{1, 2, 5});
  CHECK(mentions(file.warnings.at(0), "line 4 repeats the point of line 1"));
  check_warned("1 2 a\n1 2 A", "merged");
  check_warned("[(1, 2), (1, 2)]", "line 1 (place 1) repeats the point of line 1 (place 0)");
  check_refused("1 2 A\n1 2 B", "line 2 repeats the point of line 1, but its colour is \"B\"");
  const std::vector<std::string> warnings = file_of(repeated("1 2\n", 100)).warnings;
  REQUIRE(warnings.size() == 11);
  CHECK(mentions(warnings.back(), "and 89 more"));
}

TEST_CASE("a table beyond a limit is refused") {
  check_refused(repeated("1 2\n", 1'100'000), "limit of 1000000 points");
  check_refused(repeated(";;;;;;;;;;", 1'000'001), "limit of 10000000 values");
  check_refused(repeated("1e10000 1e10000\n", 16'000), "limit of 1000000000 bits");
}

}  // namespace mblab
