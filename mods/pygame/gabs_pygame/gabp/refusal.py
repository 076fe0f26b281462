"""Turning a request down, with a code from GABP's error registry."""

BAD_JSON = -32700
BAD_REQUEST = -32600
UNKNOWN_METHOD = -32601
BAD_PARAMS = -32602
INTERNAL = -32603
NO_TOKEN = -32100
WRONG_TOKEN = -32101
WRONG_VERSION = -32200
UNKNOWN_TOOL = -32400
UNAVAILABLE = -32401
FAILED = -32402


class Refusal(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
