"""Confidence: a logistic regression from what the decoder knew to whether an arc was right."""

import numpy

from ips_allennlp.runtime.decoding._rows import Arcs, Floats, Mask

ARC_FEATURES = 4
# Keeps the weights near those of `uncalibrated` where there is little validation data.
_PRIOR_STRENGTH = 2.0
_NEWTON_STEPS = 30


def arc_features(arcs: Arcs, label_probabilities: Floats) -> Floats:
    """(arcs, ARC_FEATURES): log-odds of arc and label together, of each alone, and of the step."""
    chances = [arcs.share * label_probabilities, arcs.share, label_probabilities, arcs.probability]
    return log_odds(chances)


def log_odds(chances: list[Floats]) -> Floats:
    """Several times (arcs,) -> (arcs, features)"""
    clipped = numpy.clip(numpy.stack(chances, 1), 1e-4, 1 - 1e-4)
    return numpy.log(clipped / (1 - clipped))


def uncalibrated(features: int) -> Floats:
    """The weights, then the bias, that take the first feature as the log-odds."""
    return numpy.eye(1, features + 1)[0]


def calibrated(features: Floats, weights: Floats) -> Floats:
    """(arcs, features), (features + 1,) -> (arcs,) chances of being right"""
    return (1 + numpy.tanh(((features * weights[:-1]).sum(1) + weights[-1]) / 2)) / 2


def fit_calibration(features: Floats, is_right: Mask) -> Floats:
    """The weights for `calibrated`. The first feature should be the model's own log-odds."""
    inputs = numpy.column_stack([features, numpy.ones(len(features))])
    prior = uncalibrated(features.shape[1])
    # From zero the curvature is greatest, so Newton's method does not overshoot.
    weights = numpy.zeros_like(prior)
    for _ in range(_NEWTON_STEPS):
        chances = calibrated(features, weights)
        gradient = inputs.T @ (chances - is_right) + _PRIOR_STRENGTH * (weights - prior)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        weights -= numpy.linalg.solve(curvature + _PRIOR_STRENGTH * numpy.eye(len(prior)), gradient)
    return weights
