"""Panels only draw."""
