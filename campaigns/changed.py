"""The refusal of a step that was meant for a state that is gone."""

from rules.model.messages import N_, Refusal


class Changed(Refusal):
    """The refusal raised when the campaign is no longer what the GM was looking at."""

    def __init__(self) -> None:
        super().__init__(
            N_("The campaign has just changed elsewhere, so nothing was done. Look, and try again.")
        )
