import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        ('corpus', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ('knox', '0009_extend_authtoken_field'),  # not its first: a later one changes the primary key
        migrations.swappable_dependency(settings.KNOX_TOKEN_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Learner',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='learner', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('email', models.EmailField(blank=True, db_index=True, help_text="Optional and not unique: siblings use a parent's.", max_length=254)),
                ('level', models.PositiveSmallIntegerField(default=5, help_text='The JLPT level they study for: 5 for N5.')),
            ],
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=100)),
                ('token', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='device', to=settings.KNOX_TOKEN_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ResetMail',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('app_url', models.URLField(max_length=2048)),
                ('language', models.CharField(max_length=10)),
                ('requested_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('learner', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.learner')),
            ],
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('saved_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpus.page')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bookmarks', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'page'), name='one_bookmark_a_page')],
            },
        ),
        migrations.CreateModel(
            name='KeptWord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.CharField(max_length=64)),
                ('status', models.CharField(choices=[('saved', 'Saved'), ('known', 'Known')], max_length=5)),
                ('reading', models.TextField(blank=True)),
                ('meaning', models.TextField(blank=True, help_text='From the dictionary, when the word was saved.')),
                ('sentence', models.TextField(blank=True, help_text='Shown only while the page may be, and still holds it.')),
                ('saved_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('page', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='corpus.page')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='words', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'lemma'), name='one_row_a_word')],
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=2048)),
                ('sent_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('pending', models.BooleanField(default=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('refusal', models.CharField(blank=True, help_text='Why it has no page.', max_length=20)),
                ('page', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='corpus.page')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('pending', True)), fields=['id'], name='link_pending')],
                'constraints': [models.UniqueConstraint(fields=('user', 'url'), name='one_link_an_address')],
            },
        ),
        migrations.CreateModel(
            name='Visit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.PositiveIntegerField(default=1, help_text='The part of a long page that was last open.')),
                ('read_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpus.page')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='visits', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['user', '-read_at'], name='visit_latest_first')],
                'constraints': [models.UniqueConstraint(fields=('user', 'page'), name='one_visit_a_page')],
            },
        ),
    ]
