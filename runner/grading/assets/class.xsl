<?xml version="1.0" encoding="UTF-8"?>
<!-- The class page. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="frame.xsl"/>

  <xsl:template match="page" mode="title">The class</xsl:template>

  <xsl:template match="page" mode="body">
    <p class="headline">
      <xsl:value-of select="@students"/> student<xsl:if test="@students != 1">s</xsl:if>
      <xsl:if test="@median"> · median <xsl:value-of select="@median"/> of <xsl:value-of select="@most"/></xsl:if>
      <xsl:if test="@late > 0"><span class="tag advice"><xsl:value-of select="@late"/> late</span></xsl:if>
      <xsl:if test="@open > 0"><span class="tag error"><xsl:value-of select="@open"/> without a total</span></xsl:if>
    </p>
    <xsl:apply-templates select="topic[@urgent]"/>
    <xsl:if test="student">
      <h2>Students, lowest total first</h2>
      <table class="stacks"><xsl:apply-templates select="student"/></table>
    </xsl:if>
    <xsl:if test="band">
      <h2>Totals, in percent of the maximum</h2>
      <div class="histogram"><xsl:apply-templates select="band"/></div>
    </xsl:if>
    <h2>Students on each rung or above it</h2>
    <div class="cards"><xsl:apply-templates select="exercise"/></div>
    <xsl:if test="mistake">
      <h2>The most common mistakes</h2>
      <table class="stacks"><xsl:apply-templates select="mistake[position() &lt;= 12]"/></table>
      <xsl:if test="mistake[13]">
        <details>
          <summary>And <xsl:value-of select="count(mistake) - 12"/> more</summary>
          <table class="stacks"><xsl:apply-templates select="mistake[position() > 12]"/></table>
        </details>
      </xsl:if>
    </xsl:if>
    <xsl:if test="board">
      <h2>Leaderboards</h2>
      <div class="cards"><xsl:apply-templates select="board"/></div>
    </xsl:if>
    <xsl:if test="topic[not(@urgent)]">
      <h2>For you to look at</h2>
      <xsl:apply-templates select="topic[not(@urgent)]"/>
    </xsl:if>
  </xsl:template>

  <xsl:template match="student">
    <tr>
      <th scope="row"><a href="feedback/{@page}"><bdi><xsl:value-of select="@name"/></bdi></a></th>
      <td class="number">
        <xsl:value-of select="@total"/>
        <xsl:if test="not(@total)"><span class="tag error">no total</span></xsl:if>
      </td>
      <td class="rest">
        <xsl:if test="@late"><span class="tag advice"><xsl:value-of select="@late"/></span></xsl:if>
        <xsl:for-each select="fault">
          <div><xsl:value-of select="@what"/><span class="faint">: <xsl:value-of select="@where"/></span></div>
        </xsl:for-each>
      </td>
    </tr>
  </xsl:template>

  <xsl:template match="band">
    <div>
      <span><xsl:if test="@students > 0"><xsl:value-of select="@students"/></xsl:if></span>
      <span class="column" style="height: {@height * 0.07}rem"/>
      <span class="faint"><xsl:value-of select="@from"/></span>
    </div>
  </xsl:template>

  <xsl:template match="exercise">
    <section class="card">
      <h3><xsl:value-of select="@id"/></h3>
      <table><xsl:apply-templates select="rung"/></table>
      <p class="faint">
        <xsl:value-of select="@wrong"/> not correct · <xsl:value-of select="@missing"/> missing
        <xsl:if test="@open > 0"> · <xsl:value-of select="@open"/> not scored</xsl:if>
        <xsl:if test="@overridden > 0"> · <xsl:value-of select="@overridden"/> set by you</xsl:if>
      </p>
    </section>
  </xsl:template>

  <xsl:template match="rung">
    <tr>
      <th scope="row"><xsl:value-of select="@name"/></th>
      <td class="bar">
        <div>
          <span class="reached" style="width: {round(100 * @passed div /page/@students)}%"/>
          <span class="waiting" style="width: {round(100 * @pending div /page/@students)}%"/>
        </div>
      </td>
      <td class="number">
        <xsl:value-of select="@passed"/>
        <xsl:if test="@pending > 0"><span class="faint"> + <xsl:value-of select="@pending"/> pending</span></xsl:if>
      </td>
    </tr>
  </xsl:template>

  <xsl:template match="mistake">
    <tr>
      <td class="number"><xsl:value-of select="@students"/></td>
      <th scope="row"><xsl:value-of select="@exercise"/></th>
      <td><span class="tag {@severity}"><xsl:value-of select="@kind"/></span></td>
      <td class="rest faint"><xsl:if test="@example">One of them: <xsl:value-of select="@example"/></xsl:if></td>
    </tr>
  </xsl:template>

  <xsl:template match="board">
    <section class="card">
      <h3><xsl:value-of select="@title"/></h3>
      <table><xsl:apply-templates select="placing[position() &lt;= 10]"/></table>
      <xsl:if test="placing[11]">
        <details>
          <summary>And <xsl:value-of select="count(placing) - 10"/> more with the same score</summary>
          <table><xsl:apply-templates select="placing[position() > 10]"/></table>
        </details>
      </xsl:if>
    </section>
  </xsl:template>

  <xsl:template match="placing">
    <tr>
      <td class="number faint"><xsl:value-of select="@rank"/></td>
      <td><bdi><xsl:value-of select="@name"/></bdi></td>
      <td class="number"><xsl:value-of select="concat(@score, ../@unit)"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="topic">
    <details>
      <xsl:if test="@urgent or count(concern) &lt;= 10"><xsl:attribute name="open"/></xsl:if>
      <summary><xsl:value-of select="@heading"/> (<xsl:value-of select="count(concern)"/>)</summary>
      <ul>
        <xsl:for-each select="concern">
          <li><xsl:if test="@who"><b><bdi><xsl:value-of select="@who"/></bdi></b>: </xsl:if><xsl:value-of select="@text"/></li>
        </xsl:for-each>
      </ul>
    </details>
  </xsl:template>
</xsl:stylesheet>
