"""What stands under a view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from diction_gui.ui.widgets.basics import having, label

_FOLDED_LINES = 2


class Notes(QWidget):
    """Long notes are folded, so that they do not crowd out the view."""

    def __init__(self) -> None:
        super().__init__()
        self._label = label(role="note", wrap=True)
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.more = having(QPushButton(), checkable=True, objectName="link", accessibleName="More notes")
        self.more.toggled.connect(self._fit)
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(8, 4, 8, 4)
        self._layout.addWidget(self._label, 1)
        self.add(self.more)

    def add(self, control: QWidget) -> None:
        self._layout.addWidget(control, 0, Qt.AlignmentFlag.AlignBottom)

    def text(self) -> str:
        return self._label.text()

    def set_text(self, text: str) -> None:
        self._label.setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self._label.setMinimumHeight(0)  # which would count as needed
        needed = max(0, self._label.heightForWidth(self._label.width()))
        folded = _FOLDED_LINES * self._label.fontMetrics().lineSpacing()
        is_long = needed > folded + 2  # for rounding
        self.more.setVisible(is_long)
        self.more.setText("Less" if self.more.isChecked() else "More…")
        self._label.setFixedHeight(folded if is_long and not self.more.isChecked() else needed)
