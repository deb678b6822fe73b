from flask import Blueprint

routes = Blueprint("examples", __name__)
