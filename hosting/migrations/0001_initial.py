from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Mangala", max_length=60, verbose_name="name")),
                (
                    "name_en",
                    models.CharField(
                        default="Mangala", max_length=60, null=True, verbose_name="name"
                    ),
                ),
                (
                    "name_tr",
                    models.CharField(
                        default="Mangala", max_length=60, null=True, verbose_name="name"
                    ),
                ),
                ("logo", models.BinaryField(default=b"")),
                ("logo_name", models.CharField(blank=True, editable=False, max_length=32)),
                ("contact", models.CharField(blank=True, max_length=200, verbose_name="contact")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("tr", "Türkçe")],
                        default="en",
                        max_length=8,
                        verbose_name="default language",
                    ),
                ),
                (
                    "browser_language",
                    models.BooleanField(default=True, verbose_name="prefer the browser's language"),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC", max_length=64, verbose_name="default time zone"
                    ),
                ),
                ("about", models.TextField(blank=True, max_length=6000, verbose_name="About")),
                (
                    "about_en",
                    models.TextField(blank=True, max_length=6000, null=True, verbose_name="About"),
                ),
                (
                    "about_tr",
                    models.TextField(blank=True, max_length=6000, null=True, verbose_name="About"),
                ),
                ("privacy", models.TextField(blank=True, max_length=6000, verbose_name="Privacy")),
                (
                    "privacy_en",
                    models.TextField(
                        blank=True, max_length=6000, null=True, verbose_name="Privacy"
                    ),
                ),
                (
                    "privacy_tr",
                    models.TextField(
                        blank=True, max_length=6000, null=True, verbose_name="Privacy"
                    ),
                ),
                ("sign_up", models.BooleanField(default=True, verbose_name="sign-up")),
                (
                    "strangers",
                    models.BooleanField(default=True, verbose_name="play with strangers"),
                ),
                (
                    "public_lists",
                    models.BooleanField(default=True, verbose_name="public lists of games"),
                ),
                ("ttt", models.BooleanField(default=True, verbose_name="Tic-Tac-Toe")),
                ("four_in_a_row", models.BooleanField(default=True, verbose_name="Four in a Row")),
                ("chess", models.BooleanField(default=True, verbose_name="Chess")),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
    ]
