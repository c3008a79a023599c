from django.urls import path

from mobile_api.search import views

urlpatterns = [
    path("search", views.SearchView.as_view(), name="search"),
    path("search/completions", views.CompletionsView.as_view(), name="search-completions"),
    path("search/related-words", views.RelatedWordsView.as_view(), name="search-related-words"),
    path("search/senses", views.SensesView.as_view(), name="search-senses"),
    path("pages/<int:id>/similar", views.SimilarView.as_view(), name="page-similar"),
]
