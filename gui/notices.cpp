#include "gui/notices.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "gui/controls/number_control.h"
#include "gui/flat_style.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::seconds kNewsLifetime{7};
constexpr int kMargin = 8;
constexpr int kWidest = 720;
constexpr int kProgressSteps = 1000;

}  // namespace

class Notices::Banner : public QWidget {
public:
  Banner(Notices& owner, Topic topic) : QWidget{&owner}, owner_{&owner}, topic_{topic} {
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setCursor(Qt::IBeamCursor);
    label_->setMinimumWidth(1);
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setToolTip("Dismiss");
    close->setAccessibleName("Dismiss");
    close->setAutoRaise(true);
    tameControl(close);
    close->setFocusPolicy(Qt::TabFocus);
    close->setFixedSize(22, 22);
    auto* layout = new QHBoxLayout{this};
    layout->setContentsMargins(36, 6, 6, 6);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);
    progress_->hide();
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addWidget(label_);
    words->addWidget(progress_);
    layout->addLayout(words, 1);
    layout->addLayout(buttonRow_);
    layout->addWidget(close, 0, Qt::AlignVCenter);
    connect(close, &QToolButton::clicked, this, [&owner, topic] { owner.dismiss(topic); });
    connect(&lifetime_, &QTimer::timeout, this, [this, &owner, topic] {
      if (!underMouse()) {
        owner.dismiss(topic);
      }
    });
  }

  QString text() const { return label_->text(); }

  void setProgress(std::optional<double> fraction) {
    progress_->setVisible(fraction.has_value());
    progress_->setMaximum(fraction == kBusy ? 0 : kProgressSteps);
    progress_->setValue(qRound(std::clamp(fraction.value_or(0), 0.0, 1.0) * kProgressSteps));
    layout()->invalidate();
  }

  void set(Tone tone, const QString& text, std::vector<Button> buttons) {
    tone_ = tone;
    setButtons(std::move(buttons));
    if (text.isEmpty()) {
      setProgress({});
    }
    label_->setText(text);
    setVisible(!text.isEmpty());
    layout()->invalidate();  // Or the height of the last text would be remembered.
    updateGeometry();
    update();
    if (tone == Tone::News && !text.isEmpty() && buttons_.empty()) {
      lifetime_.start(kNewsLifetime);
    } else {
      lifetime_.stop();
    }
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QColor color = palette().highlight().color();
    QIcon sign = icon("info", QPalette::Highlight);
    if (tone_ == Tone::Warning) {
      color = warningColor();
      sign = icon("warning");
    } else if (tone_ == Tone::Error) {
      color = palette().brightText().color();
      sign = icon("error", QPalette::BrightText);
    }
    QPainter painter{this};
    drawPanel(painter, rect(), palette().window().color(), Qt::transparent, 6);
    drawPanel(painter, rect(), withAlpha(color, 0.12F), color, 6);
    sign.paint(&painter, {10, height() / 2 - 9, 18, 18});
  }

private:
  /// The same labels keep their widgets, so that new words do not take a button from under the hand.
  void setButtons(std::vector<Button> buttons) {
    const bool same = std::ranges::equal(buttons, buttons_, {}, &Button::label, &Button::label);
    buttons_ = std::move(buttons);
    if (same) {
      return;
    }
    for (QPushButton* old : std::exchange(pushButtons_, {})) {
      old->setObjectName({});
      old->hide();
      old->deleteLater();  // Its click may be what brought us here.
    }
    for (const Button& button : buttons_) {
      auto* push = new QPushButton{button.label};
      push->setObjectName(button.label);
      push->setToolTip(button.label);
      tameControl(push);
      push->setFocusPolicy(Qt::TabFocus);
      buttonRow_->addWidget(push, 0, Qt::AlignVCenter);
      push->show();
      connect(push, &QPushButton::clicked, this, [this, index = pushButtons_.size()] {
        const std::function<void()> effect = buttons_.at(index).effect;
        owner_->dismiss(topic_);
        effect();
      });
      pushButtons_.push_back(push);
    }
  }

  Notices* owner_;
  Topic topic_;
  QLabel* label_ = new QLabel;
  QProgressBar* progress_ = new QProgressBar;
  QHBoxLayout* buttonRow_ = new QHBoxLayout;
  std::vector<Button> buttons_;
  std::vector<QPushButton*> pushButtons_;
  QTimer lifetime_;
  Tone tone_ = Tone::News;
};

Notices::Notices(Viewport* over) : QWidget{over}, viewport_{over} {
  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->setSizeConstraint(QLayout::SetNoConstraint);
  setAttribute(Qt::WA_NoMousePropagation);
  setCursor(Qt::ArrowCursor);
  over->installEventFilter(this);
  hide();
}

void Notices::post(Topic topic, Tone tone, const QString& text, std::vector<Button> buttons) {
  Banner*& banner = banners_[topic];
  if (banner == nullptr) {
    banner = new Banner{*this, topic};
    layout()->addWidget(banner);
  }
  banner->set(tone, text, std::move(buttons));
  place();
}

void Notices::setProgress(Topic topic, std::optional<double> fraction) {
  if (!text(topic).isEmpty()) {
    banners_.at(topic)->setProgress(fraction);
    place();
  }
}

void Notices::dismiss(Topic topic) {
  if (!text(topic).isEmpty()) {
    post(topic, Tone::News, {});
  }
}

QString Notices::text(Topic topic) const {
  const auto found = banners_.find(topic);
  return found == banners_.end() ? QString{} : found->second->text();
}

bool Notices::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    place();
  }
  return false;
}

void Notices::place() {
  setVisible(std::ranges::any_of(banners_, [](const auto& entry) { return !entry.second->text().isEmpty(); }));
  const render::Canvas canvas = viewport_->canvas();
  const glm::ivec2 corner{canvas.plotArea().min / canvas.scale};
  const int room = static_cast<int>(canvas.plotArea().max.x / canvas.scale) - corner.x;
  const int across = std::min(kWidest, room - 2 * kMargin);
  layout()->invalidate();
  setGeometry(corner.x + (room - across) / 2, corner.y + kMargin, across,
              std::max(0, layout()->heightForWidth(across)));
}

}  // namespace fluxarium::gui
