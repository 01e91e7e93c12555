"""What the browser knows and computes, without any drawing."""
