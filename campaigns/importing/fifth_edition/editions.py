"""The two editions of the SRD, each by the name of its pack."""

OF_2014, OF_2024 = "srd51", "srd52"
