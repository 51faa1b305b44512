"""What a student's code printed, and at which steps."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from searchlab.core.i18n import _
from searchlab.core.student.child import MAX_PRINTS
from searchlab.search.trace import Steps


@dataclass(frozen=True, eq=False)
class Printed:
    """The bytes, each with its step. The steps never go down."""

    data: bytes
    steps: Steps

    @classmethod
    def of(cls, data: bytes, steps: Steps) -> Self:
        """`data` is longer than the limit if more was printed."""
        if len(data) > MAX_PRINTS:
            data = data[:MAX_PRINTS] + ("\n" + _("… and more, which is left out.")).encode()
            steps = np.pad(steps, (0, len(data) - len(steps)), mode="edge")
        return cls(data, steps[: len(data)])

    def between(self, first_step: int, last_step: int) -> str:
        """Both steps are included."""
        begin = np.searchsorted(self.steps, first_step)
        end = np.searchsorted(self.steps, last_step, side="right")
        return self.data[begin:end].decode(errors="replace").replace("\r", "")
