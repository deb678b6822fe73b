"""The parts of a generation that are derived from its compiled lexicons, by topic."""
