"""Prints the seconds that NLTK's TextTiling takes on a text file, without starting Python or importing NLTK."""
import sys
import time
from collections import Counter

from nltk.tokenize import TextTilingTokenizer

with open(sys.argv[1], encoding="utf-8") as file:
    # It cuts only at blank lines.
    text = file.read().replace("\n", "\n\n")
# NLTK's stop list is a separate download. The commonest words stand in for it.
stopwords = {word for word, _ in Counter(text.lower().split()).most_common(150)}
start = time.perf_counter()
TextTilingTokenizer(stopwords=stopwords).tokenize(text)
print(time.perf_counter() - start)
