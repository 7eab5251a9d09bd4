from django.db import models

from players.models import Player

LONGEST_TOKEN_NAME = 40


class Token(models.Model):
    """Lets a program play as a member. The secret itself is never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=LONGEST_TOKEN_NAME)
    digest = models.CharField(max_length=64, unique=True)
    # Of the password's hash, so that a new password ends the token whichever way it was set.
    password_digest = models.CharField(max_length=64)
    created_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name
