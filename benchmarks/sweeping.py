"""A sweep against a command for each of its values: `python -m benchmarks.sweeping`."""

from benchmarks.measure import median, python, train

VALUES = ("1e-6", "1e-5", "1e-4", "1e-3", "1e-2", "0.1", "1")


def seconds_together_and_apart():
    sweep = python("-m", "digitpad", "sweep", "--features=pixels", f"--over=l2={','.join(VALUES)}")
    commands = [train("--features=pixels", f"--l2={l2}") for l2 in VALUES]
    return sweep.seconds, sum(command.seconds for command in commands)


def main():
    together, apart = median(seconds_together_and_apart, lambda pair: pair[0] / pair[1], times=5)
    print(f"sweep: {together:.2f} s; seven commands: {apart:.2f} s; ratio {together / apart:.2f}")


if __name__ == "__main__":
    main()
