"""Runs one unittest module and reports each test in TAP, so that Automake counts them all."""

import importlib.util
import signal
import sys
import unittest


def cases(suite):
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from cases(item)
        else:
            yield item


def main(path):
    # Background jobs and nohup ignore these, which the programs under test would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)

    spec = importlib.util.spec_from_file_location("test_module", path)
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    spec.loader.exec_module(module)
    suite = unittest.defaultTestLoader.loadTestsFromModule(module)
    names = [case.id() for case in cases(suite)]
    result = unittest.TestResult()
    suite.run(result)

    faults = result.failures + result.errors
    failed = {getattr(case, "test_case", case).id() for case, _ in faults}
    skipped = {case.id(): f" # SKIP {reason}" for case, reason in result.skipped}
    names += sorted(failed.difference(names))  # a failed class or module fixture
    for number, name in enumerate(names, 1):
        print("not ok" if name in failed else "ok", number, "-", name + skipped.get(name, ""))
    for case, trace in faults:
        print("\n".join(f"# {line}" for line in [str(case), *trace.splitlines()]))
    print(f"1..{len(names)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
