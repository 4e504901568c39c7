"""The page that most people would write: loadtxt, polyfit and pyplot."""

import base64
import io
import json

import matplotlib.pyplot as plt
import numpy as np

__export__ = ["fit"]

plt.switch_backend("agg")


def fit(text: str) -> str:
    x, y = np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, unpack=True)
    slope, intercept = np.polyfit(x, y, 1)
    figure, axes = plt.subplots()
    axes.plot(x, y, "o")
    ends = np.array([x.min(), x.max()])
    axes.plot(ends, slope * ends + intercept)
    image = io.BytesIO()
    figure.savefig(image, format="png")
    plt.close(figure)
    return json.dumps([slope, base64.b64encode(image.getvalue()).decode()])
