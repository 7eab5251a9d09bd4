from django.db import models

from players.models import Player


class CompletedLesson(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    slug = models.CharField(max_length=32)
    # When the site heard of it, which is later for one that was done offline.
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="a_lesson_once")]

    def __str__(self) -> str:
        return f"{self.player_id} completed {self.slug}"
