"""Seeded scenes such as a person might click, for tests and benchmarks."""

import numpy as np

import core


def clicked(seed):
    """Scattered labels, a noisy dividing line, or two clumps: often tiny, often separable."""
    random = np.random.RandomState(seed)
    kind = random.randint(4)
    if kind == 0:
        x = random.uniform(-5, 5, (random.randint(2, 30), 2))
        y = random.randint(0, 2, len(x))
        y[:2] = 0, 1
    elif kind == 1:
        x = random.uniform(-5, 5, (random.randint(4, 80), 2))
        score = (x - random.uniform(-2, 2, 2)) @ random.normal(size=2)
        y = (score + random.choice([0, 0.3, 1]) * random.normal(size=len(x)) > 0).astype(int)
        y[score.argmin()], y[score.argmax()] = 0, 1
    else:
        y = np.repeat([0, 1], random.randint(1, 12 if kind == 2 else 100, 2))
        centres, shapes = random.uniform(-3.5, 3.5, (2, 2)), random.normal(0, 0.8, (2, 2, 2))
        x = centres[y] + np.einsum("ij,ijk->ik", random.normal(size=(len(y), 2)), shapes[y])
    return x.clip(-5, 5).round(2), y


def drawn(seed):
    """One of the seeded data sets, at some size and noise."""
    random = np.random.RandomState(seed)
    datasets = [it for it in core.DATASETS.values() if it.settings and it is not core.K_BLOBS]
    return datasets[random.randint(len(datasets))].make(
        n=random.choice([20, 60, 200]), noise=random.choice([0.15, 0.3, 0.5]), seed=seed % 10_000
    )


def overlap(n=60):
    return core.DATASETS["overlap"].make(n=n)
