from flask import Blueprint

routes = Blueprint("resources", __name__)
