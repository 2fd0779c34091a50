// parabola.sh in C.
//   cc -O2 parabola.c -o parabola
//   mblab play -k 5 --maker parabola --player parabola=./parabola
#include <stdio.h>
#include <string.h>

int main(void) {
  char word[16];
  long long x = 1;
  while (scanf("%15s%*[^\n]", word) == 1) {
    if (strcmp(word, "mblab") == 0 || strcmp(word, "begin") == 0) {
      x = 1;
      puts("ready");
    }
    if (strcmp(word, "point") == 0) ++x;
    if (strcmp(word, "move") == 0) printf("point %lld %lld\n", x, x * x);
    fflush(stdout);  // or mblab would wait for an answer that sits in a buffer
  }
}
