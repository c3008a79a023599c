from django.urls import path

from mobile_api.reading import views

urlpatterns = [
    path("pages/<int:id>", views.PageView.as_view(), name="page"),
    path("sentences", views.SentencesView.as_view(), name="sentences"),
    path("collocations", views.CollocationsView.as_view(), name="collocations"),
    path("lookup", views.LookUpView.as_view(), name="lookup"),
]
