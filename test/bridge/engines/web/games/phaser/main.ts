import Phaser from 'phaser';

// Types and comments take lines that the browser never sees.
interface Score {
  crates: number;
  isBroken: boolean;
}

const score: Score = { crates: 0, isBroken: false };

class Menu extends Phaser.Scene {
  create() {
    this.add.rectangle(8, 8, 16, 16, 0xffffff).setName('lamp');
    const play = this.add.text(130, 80, 'Play', { fontSize: 24 });
    play.setInteractive().on('pointerup', () => this.scene.start('level'));
  }
}

class Level extends Phaser.Scene {
  hero;
  keys;

  create() {
    const brush = this.add.graphics().fillStyle(0xcc8844).fillRect(0, 0, 16, 16);
    brush.generateTexture('box', 16, 16).destroy();
    this.hero = this.physics.add.image(400, 300, 'box').setName('hero');
    this.keys = this.input.keyboard.createCursorKeys();
    this.cameras.main.startFollow(this.hero).setZoom(1.5);

    const label = this.add.text(60, 35, 'Crates 0').setScrollFactor(0);
    const crate = this.add.image(440, Phaser.Math.Between(320, 340), 'box').setName('crate');
    crate.setInteractive().on('pointerdown', () => label.setText(`Crates ${++score.crates}`));
  }

  update() {
    if (score.isBroken) throw new Error('FAULT');
    this.hero.setVelocityX(this.keys.right.isDown ? 60 : 0);
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  parent: 'game',
  scale: { width: 320, height: 200, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade' },
  scene: [new Menu('menu'), new Level('level')],
});
