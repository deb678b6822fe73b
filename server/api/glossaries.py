from flask import Blueprint

routes = Blueprint("glossaries", __name__)
