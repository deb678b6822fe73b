from flask import Blueprint

routes = Blueprint("text", __name__)
