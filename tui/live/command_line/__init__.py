"""The guided command line: its choices, its preview, and the fixing of a past step."""
