"""Large runs under a limit on memory end in a result, or in a refusal that names a cure."""

import resource


def capped(mebibytes):
    limit = mebibytes << 20
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))}


def test_a_sweep_keeps_no_random_graph(mblab):
    sweep = "board = 'gnp'\nn = '1000..1039'\np = 0.5\ntarget = 'connected'\ngames = 1"
    mblab.run(sweep, "--threads", 1, **capped(200))
    assert len(mblab.rows()) == 40


def test_too_many_large_boards_are_refused(mblab):
    sweep = "board = 'grid'\nn = '300..400'\ntarget = 'connected'"
    refusal = mblab.run(sweep, status=2, **capped(200)).stderr
    assert "e.toml:1" in refusal and "no room for cell" in refusal


def test_too_many_cells_to_store_are_refused_before_the_first_game(mblab):
    sweep = "k = '3..5'\nmaker = 'random'\nbreaker = 'spoiler(bits=1..4096)'\ngames = 1"
    assert "storing 12288 cells" in mblab.run(sweep, status=2, **capped(240)).stderr
    assert not list(mblab.folder.glob("out.h5*"))


def test_as_many_threads_as_are_allowed_have_room(mblab):
    sweep = "k = 5\ngames = 20000"
    assert "use --threads 16" in mblab.run(sweep, "--threads", 64, status=2, **capped(256)).stderr
    mblab.run(sweep, "--threads", 16, **capped(256))


def test_a_transcript_that_has_no_room_is_refused_before_the_game(mblab):
    refusal = mblab("play", "-k", 11, "--until", "claim", status=2, **capped(250)).stderr
    assert "one game needs about" in refusal


def test_the_holes_of_a_forgotten_size_take_no_room(mblab):
    (mblab.folder / "convex.txt").write_text("".join(f"{x} {x * x}\n" for x in range(120)))
    game = ["-k", 4, "--until", "claim", "--breaker", "piercer", "--max-rounds", 1]
    assert '"pierce"' in mblab("play", "--start", "convex.txt", *game, **capped(1400)).stdout
