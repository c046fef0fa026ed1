"""A sweep against a command for each of its values: `python -m benchmarks.sweeping`."""

from benchmarks.measure import median, python, train

VALUES = "1e-6", "1e-5", "1e-4", "1e-3", "1e-2", "0.1", "1"


def main():
    command = "-m", "digitpad", "sweep", "--features=pixels", f"--over=l2={','.join(VALUES)}"
    pairs = [
        (
            python(*command).seconds,
            sum(train("--features=pixels", f"--l2={l2}").seconds for l2 in VALUES),
        )
        for _ in range(5)
    ]
    together, apart = median(iter(pairs).__next__, lambda pair: pair[0] / pair[1], len(pairs))
    print(f"sweep: {together:.2f} s; seven commands: {apart:.2f} s; ratio {together / apart:.2f}")


if __name__ == "__main__":
    main()
