from flask import Blueprint

routes = Blueprint("graph", __name__)
