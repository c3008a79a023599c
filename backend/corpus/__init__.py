"""Pages, their verdicts, and the gate that every learner-facing read goes through."""
