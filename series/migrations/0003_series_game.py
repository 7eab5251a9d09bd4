import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """New names in the code. The table stays as it is."""

    dependencies = [("series", "0002_moderation"), ("games", "0006_terms")]

    operations = [
        migrations.AlterModelTable("entry", "series_entry"),
        migrations.RenameModel("Entry", "SeriesGame"),
        migrations.AlterModelOptions("seriesgame", {}),
        migrations.AlterField(
            "seriesgame",
            "game",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="in_series",
                serialize=False,
                to="games.game",
            ),
        ),
        migrations.AlterField(
            "seriesgame",
            "series",
            models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="series.series",
            ),
        ),
    ]
