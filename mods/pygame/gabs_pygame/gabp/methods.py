"""What the game offers, and the GABP methods that reach it."""

from __future__ import annotations

import hmac
from time import time
from typing import Any, Callable, Optional

from .. import settings
from . import refusal
from .connection import MOST_REQUEST_BYTES
from .refusal import Refusal
from .session import Json, Request

Tool = Callable[[Json, Request], Optional[Json]]

CHANNELS = ["error/raised", "sound/played"]
INTERRUPTING = ("driver/frame", "driver/freeze", "driver/close")

tools: dict[str, Tool] = {}
components: dict[str, Callable[[], object]] = {}
app = {"name": "pygame", "version": "unknown"}


def call_tool(params: Json, request: Request) -> Json | None:
    name, arguments = params.get("name"), params.get("arguments", {})
    if not isinstance(name, str) or name not in tools:
        raise Refusal(refusal.UNKNOWN_TOOL, f'There is no tool "{name}". Call tools/list.')
    if not isinstance(arguments, dict):
        raise Refusal(refusal.BAD_PARAMS, "Send arguments as an object.")
    return tools[name](arguments, request)


def _list_tools(_params: Json, _request: Request) -> Json:
    shapes = {"inputSchema": {"type": "object"}, "outputSchema": {}}
    return {"tools": [{"name": name, "title": name, "description": name, **shapes} for name in tools]}


def _subscribe(params: Json, request: Request) -> Json:
    channels = [channel for channel in CHANNELS if channel in params.get("channels", [])]
    request.session.subscriptions.update(channels)
    return {"subscribed": channels}


def _unsubscribe(params: Json, request: Request) -> Json:
    channels = sorted(request.session.subscriptions.intersection(params.get("channels", [])))
    request.session.subscriptions.difference_update(channels)
    return {"unsubscribed": channels}


def _get_state(params: Json, _request: Request) -> Json:
    names = params.get("components") or list(components)
    for name in names:
        if name not in components:
            raise Refusal(refusal.BAD_PARAMS, f'There is no component "{name}". Choose from {", ".join(components)}.')
    return {"state": {name: components[name]() for name in names}, "timestamp": int(time())}


_METHODS: dict[str, Tool] = {
    "tools/list": _list_tools,
    "tools/call": call_tool,
    "events/subscribe": _subscribe,
    "events/unsubscribe": _unsubscribe,
    "state/get": _get_state,
}


def _hello(params: Json, request: Request) -> Json:
    if not hmac.compare_digest(ascii(params.get("token")), ascii(settings.token)):
        raise Refusal(refusal.WRONG_TOKEN, "Wrong token. Send the GABP_TOKEN that this game was started with.")
    request.session.is_authenticated = True
    capabilities = {
        "methods": ["session/hello", *_METHODS],
        "events": CHANNELS,
        "limits": {"maxMessageSize": MOST_REQUEST_BYTES},
    }
    return {"agentId": "gabs-pygame", "app": app, "schemaVersion": "1.1", "capabilities": capabilities}


def run(method: str, params: Json, request: Request) -> Json | None:
    if method == "session/hello":
        return _hello(params, request)
    if not request.session.is_authenticated:
        raise Refusal(refusal.NO_TOKEN, "Send session/hello with the token first.")
    if method not in _METHODS:
        raise Refusal(refusal.UNKNOWN_METHOD, f'There is no method "{method}". The welcome lists them.')
    return _METHODS[method](params, request)


def interrupts(message: Any) -> bool:
    params = message.get("params") if isinstance(message, dict) else None
    return isinstance(params, dict) and params.get("name") in INTERRUPTING
