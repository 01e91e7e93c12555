"""The ICSI and AMI meetings: where their files are and how they read."""
