from flask import Blueprint

routes = Blueprint("openapi", __name__)
