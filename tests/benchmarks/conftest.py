"""Print what each benchmark measured besides its time."""


def pytest_terminal_summary(terminalreporter, config):
    for benchmark in config._benchmarksession.benchmarks:
        if benchmark.extra_info:
            figures = ", ".join(f"{name} {value}" for name, value in benchmark.extra_info.items())
            terminalreporter.write_line(f"{benchmark.name}: {figures}")
