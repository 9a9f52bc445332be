"""What the author makes of a proposition."""

STATUSES = (
    *("fact", "denied", "claimed", "planned", "possible"),
    *("required", "forbidden", "conditional", "asked"),
)
FACT, DENIED, CLAIMED, PLANNED, POSSIBLE, REQUIRED, FORBIDDEN, CONDITIONAL, ASKED = STATUSES
