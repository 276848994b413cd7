"""Numbers so near a fraction that their digits cannot show the gap, such as a chance of 1 − 1e-2630."""

from __future__ import annotations

from dataclasses import dataclass

from flint import arb, ctx, fmpq

_MOST_POWER_BITS = 100_000


@dataclass(frozen=True, slots=True)
class Near:
    """anchor + gap. Arithmetic keeps the two apart, so that the gap is whole when anchors cancel."""

    anchor: fmpq
    gap: arb

    @staticmethod
    def unanchored(value: arb) -> Near:
        return Near(fmpq(0), value)

    @property
    def value(self) -> arb:
        return arb(self.anchor) + self.gap

    @property
    def hides_its_gap(self) -> bool:
        """Whether `value` loses more than half of the gap's digits."""
        return bool(abs(self.gap) < abs(arb(self.anchor)) * arb(2) ** (-ctx.prec // 2))

    def __neg__(self) -> Near:
        return Near(-self.anchor, -self.gap)

    def __add__(self, other: Near) -> Near:
        return Near(self.anchor + other.anchor, self.gap + other.gap)

    def __sub__(self, other: Near) -> Near:
        return self + -other

    def __mul__(self, other: Near) -> Near:
        return Near(self.anchor * other.anchor, arb(self.anchor) * other.gap + self.gap * other.value)

    def __truediv__(self, other: Near) -> Near:
        anchor = self.anchor / other.anchor if other.anchor else fmpq(0)
        top = self.gap - arb(anchor) * other.gap if other.anchor else self.value
        return Near(anchor, top / other.value)

    def __pow__(self, exponent: int) -> Near:
        """For one that hides its gap."""
        change = (exponent * (self.gap / arb(self.anchor)).log1p()).expm1()
        if self.anchor == 1:
            return Near(self.anchor, change)
        if self.anchor.height_bits() * abs(exponent) > _MOST_POWER_BITS:
            return Near.unanchored(self.value**exponent)
        anchor = self.anchor**exponent
        return Near(anchor, arb(anchor) * change)
