<?xml version="1.0" encoding="UTF-8"?>
<!-- One student's feedback page. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="frame.xsl"/>

  <xsl:template match="page" mode="title">Feedback for <xsl:value-of select="@student"/></xsl:template>

  <xsl:template match="page" mode="body">
    <p class="headline">
      <xsl:choose>
        <xsl:when test="@total"><xsl:value-of select="@total"/> of <xsl:value-of select="@most"/> points</xsl:when>
        <xsl:otherwise>The total is not final yet</xsl:otherwise>
      </xsl:choose>
      <xsl:if test="@late"><span class="tag advice"><xsl:value-of select="@late"/></span></xsl:if>
    </p>
    <xsl:if test="@handed-in or @due">
      <p>
        <xsl:if test="@handed-in">Handed in: <b><xsl:value-of select="@handed-in"/></b>. </xsl:if>
        <xsl:if test="@last-part">Your last points came then, with <xsl:value-of select="@last-part"/>. </xsl:if>
        <xsl:if test="@due">Due: <b><xsl:value-of select="@due"/></b>.</xsl:if>
      </p>
    </xsl:if>
    <xsl:if test="@alias">
      <p>On the leaderboard you are <b><xsl:value-of select="@alias"/></b>.</p>
    </xsl:if>
    <table class="stacks">
      <xsl:apply-templates select="exercise" mode="row"/>
      <xsl:apply-templates select="amendment"/>
    </table>
    <xsl:if test="remark">
      <h2>About your hand-in</h2>
      <ul><xsl:apply-templates select="remark"/></ul>
    </xsl:if>
    <xsl:apply-templates select="exercise[@status != 'missing']"/>
    <xsl:apply-templates select="notebook"/>
  </xsl:template>

  <xsl:template match="exercise" mode="row">
    <tr>
      <th scope="row">
        <a>
          <xsl:if test="@status != 'missing'">
            <xsl:attribute name="href">#<xsl:value-of select="@id"/></xsl:attribute>
          </xsl:if>
          <xsl:value-of select="@id"/>
        </a>
      </th>
      <td class="number">
        <xsl:value-of select="@points"/><xsl:if test="not(@points)">?</xsl:if> / <xsl:value-of select="@most"/>
      </td>
      <td class="rest"><xsl:value-of select="@outcome"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="amendment">
    <tr>
      <th scope="row"><xsl:value-of select="@what"/></th>
      <td class="number"><xsl:if test="@points > 0">+</xsl:if><xsl:value-of select="@points"/></td>
      <td class="rest"><xsl:value-of select="@reason"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="notebook">
    <h2><xsl:value-of select="@lab"/>'s notebook</h2>
    <p>
      <xsl:value-of select="@doubt"/>
      <xsl:if test="not(@doubt) and @questions > 0">
        Questions: <xsl:value-of select="@answered"/> of <xsl:value-of select="@questions"/> answered,
        <xsl:if test="@unmarked > 0">not marked.</xsl:if>
        <xsl:if test="@unmarked = 0"><xsl:value-of select="@right"/> right.</xsl:if>
      </xsl:if>
      <xsl:if test="not(@doubt) and @asked > 0">
        Predictions: <xsl:value-of select="@made"/> of <xsl:value-of select="@asked"/> made.
        <xsl:if test="@unpredicted">There is none for <xsl:value-of select="@unpredicted"/>.</xsl:if>
      </xsl:if>
    </p>
    <xsl:apply-templates select="question"/>
    <xsl:if test="note"><ul><xsl:apply-templates select="note"/></ul></xsl:if>
  </xsl:template>

  <xsl:template match="question">
    <div class="finding error">
      <b><xsl:value-of select="@id"/></b>
      <p><xsl:value-of select="@ask"/></p>
      <p>
        <xsl:choose>
          <xsl:when test="@given">You wrote <b><xsl:value-of select="@given"/></b>. </xsl:when>
          <xsl:otherwise>You gave no answer. </xsl:otherwise>
        </xsl:choose>
        <xsl:text>The answer is </xsl:text><b><xsl:value-of select="@answer"/></b>
      </p>
      <p class="faint"><xsl:value-of select="@explanation"/></p>
    </div>
  </xsl:template>

  <xsl:template match="exercise">
    <section id="{@id}">
      <h2><xsl:value-of select="@id"/>: <xsl:value-of select="@title"/></h2>
      <xsl:if test="@file">
        <p class="faint"><xsl:value-of select="@file"/> · SHA-256 <xsl:value-of select="@hash"/></p>
      </xsl:if>
      <xsl:if test="@cause">
        <p class="notice">This has not been scored. <xsl:value-of select="@cause"/></p>
      </xsl:if>
      <xsl:if test="@override"><p class="notice"><xsl:value-of select="@outcome"/></p></xsl:if>
      <xsl:if test="@speed"><p>It runs at <b><xsl:value-of select="@speed"/></b>.</p></xsl:if>
      <xsl:if test="rung"><table class="stacks"><xsl:apply-templates select="rung"/></table></xsl:if>
      <xsl:if test="count"><table class="stacks"><xsl:apply-templates select="count"/></table></xsl:if>
      <xsl:if test="@summary"><p><xsl:value-of select="@summary"/></p></xsl:if>
      <xsl:apply-templates select="excerpt"/>
      <xsl:apply-templates select="finding"/>
      <xsl:if test="note"><ul><xsl:apply-templates select="note"/></ul></xsl:if>
      <xsl:if test="@printed">
        <details><summary>What it printed</summary><pre><xsl:value-of select="@printed"/></pre></details>
      </xsl:if>
      <xsl:apply-templates select="file"/>
    </section>
  </xsl:template>

  <xsl:template match="rung">
    <tr>
      <th scope="row"><xsl:value-of select="@name"/></th>
      <td><span class="tag {@state}"><xsl:value-of select="@state"/></span></td>
      <td class="number"><xsl:value-of select="@earned"/> / <xsl:value-of select="@points"/></td>
      <td class="rest">
        <xsl:value-of select="@reason"/>
        <xsl:if test="@mark">
          <span class="faint">
            (needs <xsl:value-of select="@mark"/>%<xsl:if test="@provisional">, a provisional pass mark</xsl:if>)
          </span>
        </xsl:if>
      </td>
    </tr>
  </xsl:template>

  <xsl:template match="count">
    <tr>
      <th scope="row"><xsl:value-of select="@case"/></th>
      <td class="rest">FLOPs: <xsl:value-of select="@flops"/></td>
      <td class="rest">Bytes: <xsl:value-of select="@bytes"/></td>
      <td class="rest">Regime: <xsl:value-of select="@regime"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="finding">
    <div class="finding {@severity}">
      <b><xsl:value-of select="@kind"/></b>
      <span class="faint">
        <xsl:if test="@line > 0"> · line <xsl:value-of select="@line"/></xsl:if>
        <xsl:if test="@header"> of <xsl:value-of select="@header"/></xsl:if>
        <xsl:if test="@case"> · with <xsl:value-of select="@case"/></xsl:if>
      </span>
      <p><xsl:value-of select="@message"/></p>
      <xsl:apply-templates select="excerpt"/>
      <xsl:apply-templates select="grid"/>
      <xsl:if test="step">
        <details>
          <summary>How it was made, step by step</summary>
          <ol><xsl:apply-templates select="step"/></ol>
        </details>
      </xsl:if>
    </div>
  </xsl:template>

  <xsl:template match="grid">
    <figure class="grid">
      <b><xsl:value-of select="@title"/></b>
      <table>
        <xsl:for-each select="row">
          <tr>
            <xsl:if test="@marks"><td class="marks"><xsl:value-of select="@marks"/></td></xsl:if>
            <xsl:for-each select="cell">
              <td data-mark="{@mark}">
                <xsl:value-of select="concat(@value, ' ', translate(@mark, '.', ''))"/>
              </td>
            </xsl:for-each>
          </tr>
        </xsl:for-each>
      </table>
      <figcaption class="faint"><xsl:value-of select="@legend"/></figcaption>
    </figure>
  </xsl:template>

  <xsl:template match="step">
    <li>
      <span class="faint">
        <xsl:if test="@line > 0">line <xsl:value-of select="@line"/></xsl:if>
        <xsl:if test="@header"> of <xsl:value-of select="@header"/></xsl:if>
        <xsl:if test="@thread">, <xsl:value-of select="@thread"/></xsl:if>
      </span>
      <xsl:text> </xsl:text>
      <code><xsl:value-of select="@text"/></code>
    </li>
  </xsl:template>

  <xsl:template match="excerpt">
    <xsl:if test="@file"><p class="faint"><xsl:value-of select="@file"/></p></xsl:if>
    <ol class="source"><xsl:apply-templates select="line"/></ol>
  </xsl:template>

  <xsl:template match="file">
    <details>
      <summary>All of <xsl:value-of select="@name"/></summary>
      <ol class="source"><xsl:apply-templates select="line"/></ol>
      <xsl:if test="@cut"><p class="faint"><xsl:value-of select="@cut"/> more lines are not shown.</p></xsl:if>
    </details>
  </xsl:template>

  <xsl:template match="line">
    <li value="{@number}" class="{@severity}"><xsl:value-of select="@text"/></li>
  </xsl:template>
</xsl:stylesheet>
