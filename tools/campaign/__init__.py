"""Tests opgate against Vela on generated models. docs/campaign.md describes it."""
