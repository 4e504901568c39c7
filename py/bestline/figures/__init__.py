"""Line -> matplotlib figures."""
