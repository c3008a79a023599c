from django.urls import path

from mobile_api.essays import views

urlpatterns = [
    path("assignments/<str:code>", views.AssignmentView.as_view(), name="assignment"),
    path("essays", views.EssaysView.as_view(), name="essays"),
    path("essays/<int:id>", views.EssayView.as_view(), name="essay"),
]
