"""What the verifier found: the checks it made, and the statements it could not check."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


@dataclass
class Verdict:
    checks: list[Check] = field(default_factory=list)
    not_checked: dict[str, str] = field(default_factory=dict)  # name: why not

    @property
    def valid(self) -> bool:
        return all(check.passed for check in self.checks)

    def record(self, name: str, fault: str | None, fact: str) -> None:
        """Note a check, which has established `fact` unless it found a fault."""
        self.checks.append(Check(name, fault is None, fault or fact))

    def compare(self, name: str, recorded: object, actual: object) -> None:
        """Check a recorded figure against the recomputed one, unless it was left out."""
        if recorded is not None:
            fault = f"recorded as {recorded}, but the moves give {actual}"
            self.record(name, None if recorded == actual else fault, str(actual))
