from flask import Blueprint

routes = Blueprint("classifiers", __name__)
