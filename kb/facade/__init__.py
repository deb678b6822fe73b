"""The methods of `KnowledgeBase`, by topic. Each checks its input and calls the feature's own module.

Heavy modules are imported on first use, so that a look-up does not pay for numpy, networkx or rdflib.
"""
