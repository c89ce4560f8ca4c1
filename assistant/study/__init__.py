"""Usability studies, from the plan and consent to the report."""
