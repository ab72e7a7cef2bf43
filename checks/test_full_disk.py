import itertools
import resource

from servers import call, serve


def test_a_disk_that_takes_no_more_costs_the_writes_only_and_recovers():
    with serve("--log-level", "off") as server:

        def store(number):
            line = f"PUT /v1/players/p/games/{number}"
            return call(server.address, line, moves="4747474", difficulty="easy", side="blue")

        def limit_files_to(size):
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        call(server.address, "PUT /v1/players/p", name="P")
        limit_files_to(200_000)
        stored = sum(1 for _ in itertools.takewhile(lambda number: store(number)[0] == 201, range(1000)))
        assert store(stored)[1]["code"] == "store_unavailable"
        assert call(server.address, "GET /v1/move")[0] == 200
        assert call(server.address, "GET /readyz")[1]["store"] == "unavailable"
        limit_files_to(resource.RLIM_INFINITY)
        assert call(server.address, "GET /readyz")[1]["store"] == "ok"
        assert store(stored)[0] == 201
        assert call(server.address, "GET /v1/players/p")[1]["records"][0]["losses"] == stored + 1
