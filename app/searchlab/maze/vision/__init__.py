"""From pixels and two clicks to walls. `pipeline.py` names the stages; each is a pure function."""
