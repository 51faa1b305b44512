"""Puts what was measured into tables, sentences, charts and reports."""
