from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("series", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="series",
            options={"verbose_name": "series", "verbose_name_plural": "series"},
        ),
        migrations.AlterField(
            model_name="entry",
            name="rematch",
            field=models.CharField(
                choices=[
                    ("unasked", "Unasked"),
                    ("asked", "Asked"),
                    ("started", "Started"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("gone", "Gone"),
                    ("elsewhere", "Elsewhere"),
                    ("unanswered", "Unanswered"),
                    ("restarted", "Restarted"),
                    ("closed", "Closed"),
                ],
                default="unasked",
                max_length=16,
            ),
        ),
    ]
