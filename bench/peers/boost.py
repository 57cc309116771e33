"""Prints, as JSON, the seconds that LightGBM takes to bin and train on one thread, and its accuracy on new rows.

The arguments are the row count and two files of 32-bit floats, each the labels and then a column at a time.
"""
import json
import sys
import time

import lightgbm
import numpy

train, test = (numpy.fromfile(path, numpy.float32).reshape(-1, int(sys.argv[1])) for path in sys.argv[2:])
# The defaults of fitBoosting.
settings = dict(
    objective="binary",
    learning_rate=0.1,
    num_leaves=31,
    max_bin=255,
    lambda_l2=1,
    min_sum_hessian_in_leaf=1,
    min_data_in_leaf=0,
    num_threads=1,
    verbose=-1,
)
rows = numpy.ascontiguousarray(train[1:].T)
start = time.perf_counter()
model = lightgbm.train(settings, lightgbm.Dataset(rows, train[0]), num_boost_round=100)
seconds = time.perf_counter() - start
accuracy = numpy.mean((model.predict(test[1:].T, num_threads=1) > 0.5) == test[0])
print(json.dumps({"seconds": seconds, "accuracy": accuracy}))
