"""Formulas in one variable, with + - * / ^ and functions, as experiment files write them."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
TOKEN = re.compile(rf"{NUMBER.pattern}|[a-z][a-z0-9]*|\S")
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

Formula = Callable[[Any], Any]


class Arithmetic(NamedTuple):
    """How to compute: the verifier uses exact fractions, and a report's axes floating point."""

    number: Callable[[Any], Any]
    operate: Callable[[Any, str, Any], Any]  # on the left value, the sign and the right value
    functions: Mapping[str, Callable[[Any], Any]]


def read_formula(text: str, variable: str, arithmetic: Arithmetic) -> Formula:
    """Raises ValueError if the text is no formula."""
    try:
        return _Reader(text, variable, arithmetic).whole()
    except RecursionError as error:
        raise ValueError("is nested too deeply") from error


class _Reader:
    """Recursive descent, with a method for each level of precedence, the loosest first."""

    def __init__(self, text: str, variable: str, arithmetic: Arithmetic) -> None:
        self.tokens: list[str] = TOKEN.findall(text)[::-1]
        self.variable, self.arithmetic = variable, arithmetic

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def whole(self) -> Formula:
        formula = self.sum()
        if self.tokens:
            raise ValueError
        return formula

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self.take("+", "-"):
            formula = self.combine(formula, sign, self.product())
        return formula

    def product(self) -> Formula:
        formula = self.signed()
        while sign := self.take("*", "/"):
            formula = self.combine(formula, sign, self.signed())
        return formula

    def signed(self) -> Formula:
        if self.take("-"):
            return self.combine(self.constant("0"), "-", self.signed())
        base = self.atom()
        return self.combine(base, "^", self.signed()) if self.take("^") else base

    def atom(self) -> Formula:
        functions = self.arithmetic.functions
        if self.take(self.variable):
            return self.arithmetic.number
        if self.tokens[-2:-1] == ["("] and (name := self.take(*functions)):
            function, argument = functions[name], self.atom()
            return lambda x: function(argument(x))
        if self.take("("):
            inner = self.sum()
            if self.take(")"):
                return inner
        elif self.tokens and NUMBER.fullmatch(self.tokens[-1]):
            return self.constant(self.tokens.pop())
        raise ValueError

    def constant(self, digits: str) -> Formula:
        value = self.arithmetic.number(digits)
        return lambda x: value

    def combine(self, left: Formula, sign: str, right: Formula) -> Formula:
        operate = self.arithmetic.operate
        return lambda x: operate(left(x), sign, right(x))
