# playbench: compile
"""The library's arithmetic. Every value has 32 bits, so no product of two overflows an i64."""

from mypy_extensions import i64

from rules.workshop.machine import ops
from rules.workshop.machine.layout import DECIMAL, EXTRA, NONE
from rules.workshop.machine.memory import Fault, Machine, checked, present


def _divisor(number: i64) -> i64:
    if present(number) == 0:
        raise Fault("A number is divided by 0.")
    return number


def _power(base: i64, exponent: i64) -> i64:
    if not 0 <= exponent <= 31:
        raise Fault(f"The exponent is {exponent}, and must be from 0 to 31.")
    result: i64 = 1
    for _ in range(exponent):
        result = checked(result * base)
    return result


def run_number(m: Machine, op: i64, x: i64, y: i64) -> i64:
    if op == ops.DIVIDE:
        return present(x) // _divisor(y)
    if op == ops.REMAINDER:
        return present(x) % _divisor(y)
    if op == ops.SCALE:
        return checked(present(x) * present(y) // _divisor(m.mem[EXTRA]))
    if op == ops.TO_DECIMAL:
        return NONE if x == NONE else checked(x * DECIMAL)
    return _power(present(x), present(y))
