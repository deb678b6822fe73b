from flask import Blueprint

routes = Blueprint("corpora", __name__)
