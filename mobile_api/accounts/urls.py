from django.urls import path

from mobile_api.accounts import sessions, views

urlpatterns = [
    path("auth/register", sessions.RegisterView.as_view()),
    path("auth/sign-in", sessions.SignInView.as_view()),
    path("auth/sign-out", sessions.SignOutView.as_view()),
    path("auth/forgot-password", sessions.ResetRequestView.as_view()),
    path("auth/reset-password", sessions.ResetView.as_view()),
    path("me", views.MeView.as_view()),
    path("me/password", views.PasswordView.as_view()),
    path("me/delete", views.DeletionView.as_view()),
    path("me/devices", views.DevicesView.as_view()),
    path("me/devices/<int:id>", views.DeviceView.as_view()),
]
