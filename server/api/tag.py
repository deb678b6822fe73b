from flask import Blueprint

routes = Blueprint("tag", __name__)
