from django.urls import path, re_path

from bots import views
from games.models import GAME_ID_PATTERN

_review = f"^game/(?P<game_id>{GAME_ID_PATTERN})/review/"

urlpatterns = [
    re_path(f"{_review}$", views.review_page, name="review"),
    re_path(f"{_review}values/$", views.review_values, name="review_values"),
    path("solver/", views.readiness, name="solver"),
]
