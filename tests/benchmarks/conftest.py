"""Print what each benchmark measured besides its time."""


def pytest_terminal_summary(terminalreporter, config):
    for benchmark in config._benchmarksession.benchmarks:
        if benchmark.extra_info:
            terminalreporter.write_line(benchmark.name)
            for name, value in benchmark.extra_info.items():
                terminalreporter.write_line(f"    {name}: {value}")
